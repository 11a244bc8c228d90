// Strings, streams, locales and files.
#include <charconv>
#include <codecvt>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <ios>
#include <iosfwd>
#include <iostream>
#include <istream>
#include <iterator>
#include <locale>
#include <ostream>
#include <sstream>
#include <streambuf>
#include <string>
#include <string_view>

#include <unistd.h>

using namespace std::literals;
namespace fs = std::filesystem;

struct Shouting : std::streambuf {
    int_type overflow(int_type character) override {
        std::cout.put(std::toupper(traits_type::to_char_type(character), getloc()));
        return character;
    }
};

struct Thousands : std::numpunct<char> {
    char do_thousands_sep() const override { return '\''; }
    std::string do_grouping() const override { return "\3"; }
};

static void strings() {
    std::string text = "the quick"s + ' ' + "brown fox";
    text.replace(text.find("quick"), 5, "slow").insert(0, 2, '>').append("!?", 1);
    std::string_view view = text;
    view.remove_prefix(view.find_first_not_of('>'));
    static_assert("abc"sv.substr(1) == "bc" && "hello"sv.rfind('l') == 3 && "a"sv < "b"sv);
    std::cout << text << '|' << view.substr(0, 8) << '|' << std::stoi("0x1f", nullptr, 16)
              << std::to_string(2.5) << '\n';
    char digits[20];
    int parsed = 0;
    auto [end, error] = std::to_chars(std::begin(digits), std::end(digits), -48879, 16);
    std::from_chars(digits, end, parsed, 16);
    std::cout << std::string(digits, end) << ' ' << parsed << ' ' << (error == std::errc()) << '\n';
    std::wstring_convert<std::codecvt_utf8<char32_t>, char32_t> converter;
    std::cout << converter.to_bytes(U"\u00e9\u20ac").size() << ' ' << (L"wide"s + L'r').size()
              << u"ab"s.size() << std::endl;
}

static void streams() {
    std::cout << std::setw(8) << std::setfill('*') << std::left << 42 << std::hex << std::showbase << 255
              << std::dec << ' ' << std::fixed << std::setprecision(2) << 3.14159f << ' ' << std::boolalpha
              << true << ' ' << std::quoted("a\"b") << '\n';
    std::istringstream input("12 2.5 word rest of it\n1 2 3");
    int whole;
    double real;
    std::string word, line;
    if (input >> whole >> real >> word >> std::ws && std::getline(input, line))
        std::cout << whole * real << word << line << '\n';
    std::copy(std::istream_iterator<int>(input), {}, std::ostream_iterator<int>(std::cout, ","));
    std::ostringstream output;
    output.imbue(std::locale(output.getloc(), new Thousands));
    output << 1234567;
    Shouting buffer;
    std::ostream(&buffer) << " total " << output.str() << '\n';
}

static void files() {
    fs::path folder = fs::temp_directory_path() / ("minicc-text-" + std::to_string(getpid()));
    fs::create_directories(folder / "inner");
    std::ofstream(folder / "inner" / "notes.txt") << "first\nsecond\n";
    for (const auto &entry : fs::recursive_directory_iterator(folder)) {
        if (!entry.is_regular_file()) continue;
        std::ifstream file(entry.path());
        std::string all{std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>()};
        std::cout << entry.path().lexically_relative(folder) << ' ' << entry.file_size() << ' ' << all;
    }
    std::cout << fs::remove_all(folder) << " removed\n";
}

int main() {
    strings();
    streams();
    files();
}
