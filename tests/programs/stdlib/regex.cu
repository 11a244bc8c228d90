// Regular expressions: the part of the library that instantiates the most.
#include <cstdio>
#include <regex>
#include <string>

int main() {
    std::string text = "alpha=12, beta=345; Gamma=6";
    std::regex setting(R"(([a-z]+)=(\d{1,3}))", std::regex::icase);
    for (std::sregex_iterator match(text.begin(), text.end(), setting), end; match != end; ++match)
        std::printf("%s is %s at %td\n", match->str(1).c_str(), (*match)[2].str().c_str(), match->position());
    std::printf("%s\n", std::regex_replace(text, setting, "$2:$1").c_str());
    std::printf("%d %d\n", std::regex_match("abab", std::regex("(ab)\\1")),
                std::regex_search(text, std::regex("^beta|z$")));
    try {
        std::regex broken("(a");
    } catch (const std::regex_error &error) {
        std::printf("%d\n", error.code() == std::regex_constants::error_paren);
    }
}
