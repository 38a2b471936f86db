// Where one token ends and the next begins.
#include "scene/source/tokens.h"

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

// No-break and ideographic spaces come along when code is copied from a page.
static size_t space_length(const char *text)
{
    if (*text == ' ' || *text == '\t' || *text == '\f' || *text == '\v' || *text == '\r')
        return 1;
    if ((text[0] == '\\' && text[1] == '\n') || (text[0] == '\xC2' && text[1] == '\xA0'))
        return 2;
    return *text == '\xE3' && wg_starts_with(text, "\xE3\x80\x80") ? 3 : 0;
}

static bool continues_word(const char *text)
{
    char c = *text;
    if ((unsigned char)c >= 0x80)
        return space_length(text) == 0;
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' ||
           c == '$' || (c == '\\' && (text[1] == 'u' || text[1] == 'U'));
}

static const char *word_end(const char *text)
{
    while (continues_word(text))
        text++;
    return text;
}

static const char *number_end(const char *text)
{
    for (text++;; text++) {
        bool exponent = (*text == '+' || *text == '-') && strchr("eEpP", text[-1]);
        bool separator = *text == '\'' && continues_word(text + 1);
        if (!continues_word(text) && *text != '.' && !exponent && !separator)
            return text;
    }
}

// One that is never closed ends with its line.
static const char *quoted_end(const char *text)
{
    char quote = *text++;
    for (; *text && *text != '\n' && *text != quote; text++)
        if (*text == '\\' && text[1])
            text++;
    return *text == quote ? text + 1 : text;
}

static const char *raw_string_end(const char *quote)
{
    size_t length = 0;
    while (length <= 16 && !strchr("( \n", quote[1 + length]))
        length++;
    if (quote[1 + length] != '(')
        return quoted_end(quote);
    const char *at = quote + 1 + length;
    for (; *at; at++)
        if (*at == ')' && strncmp(at + 1, quote + 1, length) == 0 && at[1 + length] == '"')
            return at + length + 2;
    return at;
}

static const char *comment_end(const char *text)
{
    bool to_line_end = text[1] == '/';
    for (text += 2; *text; text++) {
        if (to_line_end && *text == '\n' && text[-1] != '\\')
            break;
        if (!to_line_end && text[0] == '*' && text[1] == '/')
            return text + 2;
    }
    return text;
}

// `>>` stays two signs, since it may close two templates.
static const char *sign_end(const char *text)
{
    if (text[1] != text[0] && text[1] != '=' && text[1] != '>')
        return text + 1;
    if (wg_starts_with(text, "...") || wg_starts_with(text, "<<="))
        return text + 3;
    bool doubled = text[1] == text[0] && strchr(":<+-&|#", text[0]);
    bool assigns = text[1] == '=' && strchr("<>=!+-*/%&|^", text[0]);
    return text + (doubled || assigns || wg_starts_with(text, "->") ? 2 : 1);
}

const char *wg_token_end(const char *text, wg_token_kind *kind)
{
    *kind = *text ? WG_TOKEN_NEWLINE : WG_TOKEN_END;
    if (!*text || *text == '\n')
        return *text ? text + 1 : text;

    *kind = WG_TOKEN_SPACE;
    if (space_length(text))
        return text + space_length(text);
    if (text[0] == '/' && (text[1] == '/' || text[1] == '*'))
        return comment_end(text);

    *kind = WG_TOKEN_LITERAL;
    if (is_digit(text[0]) || (text[0] == '.' && is_digit(text[1])))
        return number_end(text);
    if (*text == '"' || *text == '\'')
        return quoted_end(text);
    if (text[0] == 'R' && text[1] == '"')
        return raw_string_end(text + 1);

    *kind = continues_word(text) ? WG_TOKEN_WORD : WG_TOKEN_SIGN;
    return *kind == WG_TOKEN_WORD ? word_end(text) : sign_end(text);
}
