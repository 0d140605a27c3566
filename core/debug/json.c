#include "debug/json.h"

static void begin_value(Json *json, const char *key) {
    if (json->needs_comma) text_add_char(&json->text, ',');
    json->needs_comma = true;
    if (!key) return;
    text_add_char(&json->text, '"');
    text_add(&json->text, str_from(key));
    text_add(&json->text, STR("\":"));
}

void json_open(Json *json, const char *key, char bracket) {
    begin_value(json, key);
    text_add_char(&json->text, bracket);
    json->needs_comma = false;
}

void json_close(Json *json, char bracket) {
    text_add_char(&json->text, bracket);
    json->needs_comma = true;
}

void json_int(Json *json, const char *key, int64_t value) {
    begin_value(json, key);
    text_format(&json->text, "%lld", (long long)value);
}

void json_real(Json *json, const char *key, double value) {
    begin_value(json, key);
    text_format(&json->text, "%.9g", __builtin_isfinite(value) ? value : 0);
}

void json_bool(Json *json, const char *key, bool value) {
    begin_value(json, key);
    text_add(&json->text, value ? STR("true") : STR("false"));
}

void json_str(Json *json, const char *key, Str value) {
    begin_value(json, key);
    text_add_char(&json->text, '"');
    for (uint32_t i = 0; i < value.length; i++) {
        const char c = value.chars[i];
        if (c == '"' || c == '\\' || (uint8_t)c < ' ') text_format(&json->text, "\\u%04x", c);
        else text_add_char(&json->text, c);
    }
    text_add_char(&json->text, '"');
}

void json_string(Json *json, const char *key, const char *value) {
    if (value) json_str(json, key, str_from(value));
}

void json_format(Json *json, const char *key, const char *format, ...) {
    FORMAT_ARGUMENTS(value, json->text.arena, format);
    json_str(json, key, text_str(&value));
}
