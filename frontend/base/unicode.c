#include "frontend/base/unicode.h"

static bool is_scalar_value(uint32_t code_point) {
    return code_point <= UNICODE_LAST && (code_point < 0xD800 || code_point > 0xDFFF);
}

int utf8_decode(const char *bytes, uint32_t *code_point) {
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    uint8_t lead = (uint8_t)bytes[0];
    *code_point = lead;
    if (lead < 0x80) return 1;
    if (lead < 0xC0 || lead >= 0xF8) return 0;
    int length = 2 + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t value = lead & (0x7F >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        value = value << 6 | (bytes[i] & 0x3F);
    }
    if (value < least[length] || !is_scalar_value(value)) return 0;
    *code_point = value;
    return length;
}

void utf8_append(Text *text, uint32_t code_point) {
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    int trailing = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    text_append_char(text, (char)(leads[trailing] | code_point >> 6 * trailing));
    while (trailing--) text_append_char(text, (char)(0x80 | (code_point >> 6 * trailing & 0x3F)));
}

unsigned digit_value(char character) {
    if (character >= '0' && character <= '9') return character - '0';
    if (character >= 'a' && character <= 'f') return character - 'a' + 10;
    if (character >= 'A' && character <= 'F') return character - 'A' + 10;
    return 16;
}

int universal_name_decode(const char *bytes, uint32_t *code_point) {
    if (bytes[0] != '\\' || (bytes[1] != 'u' && bytes[1] != 'U')) return 0;
    int length = bytes[1] == 'u' ? 6 : 10;
    *code_point = 0;
    for (int i = 2; i < length; i++) {
        if (digit_value(bytes[i]) == 16) return 0;
        *code_point = *code_point << 4 | digit_value(bytes[i]);
    }
    return is_scalar_value(*code_point) ? length : 0;
}

bool unicode_fits_identifier(uint32_t code_point) {
    // C11 D.1, less the characters that can't be seen.
    static const uint32_t ranges[][2] = {
        {0xA8, 0xA8},       {0xAA, 0xAA},     {0xAF, 0xAF},     {0xB2, 0xB5},     {0xB7, 0xBA},
        {0xBC, 0xBE},       {0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x167F},   {0x1681, 0x180D},
        {0x180F, 0x1FFF},   {0x203F, 0x2040}, {0x2054, 0x2054}, {0x2070, 0x218F}, {0x2460, 0x24FF},
        {0x2776, 0x2793},   {0x2C00, 0x2DFF}, {0x2E80, 0x2FFF}, {0x3004, 0x3007}, {0x3021, 0x302F},
        {0x3031, 0xD7FF},   {0xF900, 0xFD3D}, {0xFD40, 0xFDCF}, {0xFDF0, 0xFE44}, {0xFE47, 0xFFFD},
        {0x10000, 0xEFFFD},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(ranges); i++)
        if (code_point >= ranges[i][0] && code_point <= ranges[i][1]) return !unicode_lookalike(code_point);
    return false;
}

const char *unicode_lookalike(uint32_t code_point) {
    static const struct {
        uint32_t first, last;
        const char *description;
    } lookalikes[] = {
        {0x00A0, 0x00A0, "a non-breaking space; write a plain space"},
        {0x00D7, 0x00D7, "a multiplication sign; write '*'"},
        {0x037E, 0x037E, "a Greek question mark; write ';'"},
        {0x2000, 0x200A, "a typographic space; write a plain space"},
        {0x200B, 0x200F, "an invisible character; delete it"},
        {0x2010, 0x2015, "a typographic dash; write '-'"},
        {0x2018, 0x201B, "a typographic quote; write \"'\""},
        {0x201C, 0x201F, "a typographic quote; write '\"'"},
        {0x2212, 0x2212, "a typographic minus; write '-'"},
        {0x3000, 0x3000, "an ideographic space; write a plain space"},
        {0xFEFF, 0xFEFF, "a byte order mark; delete it"},
        {0xFF01, 0xFF0F, "full-width punctuation; write it in ASCII"},
        {0xFF1A, 0xFF20, "full-width punctuation; write it in ASCII"},
        {0xFF5B, 0xFF5E, "full-width punctuation; write it in ASCII"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(lookalikes); i++)
        if (code_point >= lookalikes[i].first && code_point <= lookalikes[i].last)
            return lookalikes[i].description;
    return NULL;
}
