#include <ctype.h>

int isdigit(int c) {
    return c - '0' + 0u < 10;
}
int islower(int c) {
    return c - 'a' + 0u < 26;
}
int isupper(int c) {
    return c - 'A' + 0u < 26;
}
int isalpha(int c) {
    return (c | 32) - 'a' + 0u < 26;
}
int isalnum(int c) {
    return isalpha(c) || isdigit(c);
}
int isxdigit(int c) {
    return isdigit(c) || (c | 32) - 'a' + 0u < 6;
}
int isblank(int c) {
    return c == ' ' || c == '\t';
}
int isspace(int c) {
    return c == ' ' || c - '\t' + 0u < 5;
}
int iscntrl(int c) {
    return c + 0u < ' ' || c == 127;
}
int isprint(int c) {
    return c >= ' ' && c < 127;
}
int isgraph(int c) {
    return c > ' ' && c < 127;
}
int ispunct(int c) {
    return isgraph(c) && !isalnum(c);
}
int isascii(int c) {
    return c + 0u < 128;
}
int tolower(int c) {
    return isupper(c) ? c + 32 : c;
}
int toupper(int c) {
    return islower(c) ? c - 32 : c;
}
