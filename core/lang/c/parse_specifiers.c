// The start of a declaration: its base type, storage class, qualifiers and attributes.
#include "lang/c/parser.h"

enum { ALIGNMENT_LIMIT = 1 << 16, LARGEST_ALIGNMENT = 16 };

static const Type *typedef_named(Parser *p, const Token *token) {
    const Binding *binding =
        token->kind == TOKEN_NAME ? find_binding(p, SPACE_ORDINARY, token) : nullptr;
    return binding && binding->kind == BINDING_TYPE ? binding->type : nullptr;
}

bool starts_type(Parser *p, const Token *token) {
    return (token->kind >= KEYWORD_VOID && token->kind <= KEYWORD_ALIGNAS) ||
           typedef_named(p, token);
}

bool starts_unknown_type(Parser *p) {
    if (p->token.kind != TOKEN_NAME || find_binding(p, SPACE_ORDINARY, &p->token)) return false;
    return look_ahead(p)->kind == TOKEN_NAME || look_ahead(p)->kind == '*';
}

static void require_alignment(Parser *p, Attributes *attributes, int64_t alignment) {
    if (alignment < 0 || alignment > ALIGNMENT_LIMIT || alignment & (alignment - 1))
        complain(p, p->previous.site, "an alignment must be a power of two, up to %d",
                 ALIGNMENT_LIMIT);
    else attributes->alignment = MAX(attributes->alignment, (uint32_t)alignment);
}

// A word of an attribute, without the underscores that may surround it.
static Str attribute_word(Parser *p) {
    if (p->token.kind != TOKEN_NAME && p->token.kind < KEYWORD_VOID) fail_expecting(p, "a name");
    const Str word = advance(p).name->text;
    return word.length > 4 && str_starts_with(word, STR("__")) ? str_slice(word, 2, word.length - 2)
                                                               : word;
}

static uint32_t parse_mode(Parser *p) {
    static const char *const modes[] = {"QI", "HI", "SI", "DI", "TI"};
    expect(p, '(');
    const Str mode = attribute_word(p);
    expect(p, ')');
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (str_equal(mode, str_from(modes[i]))) return 1U << i;
    fail(p, p->previous.site, "a mode must be QI, HI, SI, DI or TI");
}

static void parse_attribute(Parser *p, Attributes *attributes) {
    const Str word = attribute_word(p);
    attributes->is_packed |= str_equal(word, STR("packed"));
    if (str_equal(word, STR("aligned"))) {
        const bool has_number = accept(p, '(');
        require_alignment(p, attributes,
                          has_number ? parse_constant(p, "an alignment") : LARGEST_ALIGNMENT);
        if (has_number) expect(p, ')');
    } else if (str_equal(word, STR("mode"))) {
        attributes->mode_size = parse_mode(p);
    } else if (str_equal(word, STR("vector_size")) || str_equal(word, STR("cleanup")) ||
               str_equal(word, STR("constructor"))) {
        fail(p, p->previous.site, "the attribute `%.*s` is not supported", STR_ARG(word));
    } else if (p->token.kind == '(') {
        skip_parentheses(p);
    }
}

// { __attribute__ (( [attribute] {, [attribute]} )) }
void parse_attributes(Parser *p, Attributes *attributes) {
    while (accept(p, KEYWORD_ATTRIBUTE)) {
        expect(p, '(');
        expect(p, '(');
        while (!accept(p, ')'))
            if (!accept(p, ',')) parse_attribute(p, attributes);
        expect(p, ')');
    }
}

// ( type-name ) | ( expression )
static const Type *parse_typeof(Parser *p) {
    expect(p, '(');
    const Type *type = starts_type(p, &p->token) ? parse_type_name(p) : parse_expression(p)->type;
    expect(p, ')');
    return type;
}

static void parse_alignas(Parser *p, Attributes *attributes) {
    expect(p, '(');
    require_alignment(p, attributes,
                      starts_type(p, &p->token) ? alignment_of(parse_type_name(p))
                                                : parse_constant(p, "an alignment"));
    expect(p, ')');
}

// How often each keyword from void to __int128 was written.
typedef struct {
    uint32_t counts[KEYWORD_INT128 - KEYWORD_VOID + 1], total;
} Words;

static const Type *type_from_words(Parser *p, const Words *words, Site site) {
#define COUNT(word) words->counts[KEYWORD_##word - KEYWORD_VOID]
    const uint32_t signs = COUNT(SIGNED) + COUNT(UNSIGNED), others = words->total - signs;
    const bool is_unsigned = COUNT(UNSIGNED);
    if (words->total == 1 && COUNT(VOID)) return VOID_TYPE;
    if (words->total == 1 && COUNT(BOOL)) return basic_type(TYPE_BOOL, true);
    if (words->total == 1 && COUNT(CHAR)) return char_type();
    if (words->total == 1 && COUNT(FLOAT)) return basic_type(TYPE_FLOAT, false);
    if (COUNT(DOUBLE) == 1 && COUNT(LONG) <= 1 && words->total == 1 + COUNT(LONG))
        return basic_type(TYPE_DOUBLE + COUNT(LONG), false);
    if (signs <= 1 && COUNT(INT) <= 1) {
        if (others == 1 && COUNT(CHAR)) return basic_type(TYPE_CHAR, is_unsigned);
        if (others == 1 && COUNT(INT128)) return basic_type(TYPE_INT128, is_unsigned);
        if (others == 1 + COUNT(INT) && COUNT(SHORT)) return basic_type(TYPE_SHORT, is_unsigned);
        if (others == COUNT(LONG) + COUNT(INT) && COUNT(LONG) <= 2)
            return basic_type(TYPE_INT + COUNT(LONG), is_unsigned);
    }
#undef COUNT
    fail(p, site, "these words do not make a type");
}

static const Type *guess_type(Parser *p) {
    const Token name = advance(p);
    Meaning *meaning = cpp_meaning(&p->cpp, name.name);
    const Binding *tag = find_binding(p, SPACE_TAG, &name);
    if (tag && tag->type->record) {
        complain(p, name.site, "there is no type `%s`; write `%s`", name.name->text.chars,
                 name_of(p, tag->type));
        return tag->type;
    }
    if (!meaning->was_reported)
        complain(p, name.site, "there is no type `%s`%s", name.name->text.chars,
                 suggest_in_unit(p, name.name));
    meaning->was_reported = true;
    Type *guess = copy_type(p->arena, INT_TYPE);
    guess->is_guess = true;
    return guess;
}

// Takes one specifier that names no type. False if the token is not one.
static bool parse_modifier(Parser *p, Specifiers *specifiers, uint32_t *qualifiers) {
    const int kind = p->token.kind;
    if (kind < KEYWORD_CONST || kind > KEYWORD_ALIGNAS) return false;
    if (kind == KEYWORD_ATTRIBUTE) parse_attributes(p, &specifiers->attributes);
    else advance(p);
    if (kind == KEYWORD_CONST) *qualifiers |= QUALIFIER_CONST;
    if (kind == KEYWORD_VOLATILE) *qualifiers |= QUALIFIER_VOLATILE;
    if (kind == KEYWORD_ALIGNAS) parse_alignas(p, &specifiers->attributes);
    specifiers->is_inline |= kind == KEYWORD_INLINE;
    if (kind >= KEYWORD_TYPEDEF && kind <= KEYWORD_REGISTER) {
        if (specifiers->storage)
            complain(p, p->previous.site, "a declaration can have only one storage class");
        specifiers->storage = kind;
    }
    return true;
}

// Null if the token starts no such type.
static const Type *parse_named_type(Parser *p) {
    const int kind = p->token.kind;
    if (kind >= KEYWORD_STRUCT && kind <= KEYWORD_ENUM) return parse_tagged_type(p);
    if (accept(p, KEYWORD_TYPEOF)) return parse_typeof(p);
    const Type *type = typedef_named(p, &p->token);
    if (type) advance(p);
    return !type && starts_unknown_type(p) ? guess_type(p) : type;
}

Specifiers parse_specifiers(Parser *p) {
    const Site site = p->token.site;
    Specifiers specifiers = {};
    Words words = {};
    uint32_t qualifiers = 0;
    bool is_inferred = false;
    nest(p, BRACKET_WEIGHT);
    for (;;) {
        const int kind = p->token.kind;
        if (kind == KEYWORD_ATOMIC && look_ahead(p)->kind == '(') p->token.kind = KEYWORD_TYPEOF;
        if (parse_modifier(p, &specifiers, &qualifiers)) continue;
        if (kind >= KEYWORD_VOID && kind <= KEYWORD_INT128) {
            if (specifiers.type)
                fail(p, p->previous.site, "a `;` or a name is missing after this type");
            words.counts[advance(p).kind - KEYWORD_VOID]++;
            words.total++;
        } else if (accept(p, KEYWORD_AUTO_TYPE)) {
            is_inferred = true;
        } else if (words.total || is_inferred || specifiers.type ||
                   !(specifiers.type = parse_named_type(p))) {
            break;
        }
    }
    unnest(p, BRACKET_WEIGHT);
    if (is_inferred) return specifiers;
    if (!specifiers.type && !words.total && p->token.kind == TOKEN_NAME)
        warning_at(p->build, site, "no type is given, so it is int");
    if (!specifiers.type) specifiers.type = type_from_words(p, &words, site);
    specifiers.type = qualified(p->arena, specifiers.type, qualifiers);
    return specifiers;
}
