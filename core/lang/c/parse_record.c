// Structures, unions and enumerations.
#include "lang/c/parser.h"

enum { RECORD_DEPTH_LIMIT = 32, MEMBER_LIMIT = 1024 };

static void parse_width(Parser *p, Member *member) {
    const Site site = p->token.site;
    const int64_t width = parse_constant(p, "the width of a bit-field");
    if (!is_integer(member->type) || member->type->kind == TYPE_INT128)
        fail(p, site, "a bit-field must be an integer, not `%s`", name_of(p, member->type));
    const uint32_t most = member->type->kind == TYPE_BOOL ? 1 : 8 * size_of(member->type);
    if (width < !!member->name || width > most)
        fail(p, site, "the width of this bit-field must be from 1 to %u", most);
    member->is_bit_field = true;
    member->width = (uint8_t)width;
}

static void add_member(Parser *p, Record *record, Member member, Site site) {
    const Type *element = member.type;
    for (; element->kind == TYPE_ARRAY; element = element->base)
        if (element->size_variable)
            fail(p, site, "an array in a structure needs a constant length");
    if (!is_complete(element))
        fail(p, site, "a member cannot be `%s`, which has no size yet", name_of(p, element));
    if (member.name && find_member(record, member.name))
        fail(p, site, "there is already a member `%s`", member.name->text.chars);
    if (element->record) record->depth = MAX(record->depth, element->record->depth + 1);
    if (record->depth > RECORD_DEPTH_LIMIT)
        cpp_give_up(&p->cpp, site, "the nesting of structures", RECORD_DEPTH_LIMIT);
    record->searched += 1 + (member.name || member.is_bit_field ? 0 : element->record->searched);
    if (record->searched > MEMBER_LIMIT)
        cpp_give_up(&p->cpp, site, "the number of members", MEMBER_LIMIT);
    if (p->cpp.has_given_up) abandon(p);
    LIST_PUSH(p->arena, record->members, member);
}

// specifiers [declarator [: width] {, declarator [: width]}] ;
static void parse_members(Parser *p, void *record) {
    if (accept(p, ';')) return;
    if (p->token.kind == KEYWORD_STATIC_ASSERT) {
        parse_static_assert(p);
        return;
    }
    if (!starts_type(p, &p->token) && !starts_unknown_type(p))
        fail_expecting(p, "the type of a member");
    const Specifiers specifiers = parse_specifiers(p);
    do {
        Declarator declarator = parse_declarator(p, &specifiers);
        Member member = {declarator.name, declarator.type};
        if (accept(p, ':')) parse_width(p, &member);
        parse_attributes(p, &declarator.attributes);
        member.alignment = declarator.attributes.alignment;
        member.is_packed = declarator.attributes.is_packed;
        const bool is_anonymous =
            member.type->kind == TYPE_RECORD && !member.type->record->tag && !member.type->alias;
        if (member.name || member.is_bit_field || is_anonymous)
            add_member(p, record, member, declarator.site);
    } while (accept(p, ','));
    if (p->token.kind != '}') expect(p, ';');
}

static void parse_record_body(Parser *p, Record *record, Attributes attributes) {
    const uint32_t packing = p->cpp.packing;
    const Site site = expect(p, '{').site;
    parse_items(p, '}', parse_members, record);
    expect(p, '}');
    parse_attributes(p, &attributes);
    for (uint32_t i = 0; i < record->members.count; i++) {
        Member *member = &record->members.items[i];
        member->is_packed |= attributes.is_packed;
        if (!is_complete(member->type) && i + 1 < record->members.count)
            complain(p, site, "only the last member can be an array with no length");
    }
    record->alignment = attributes.alignment;
    if (!lay_out(record, packing, p->compiler->target->big_endian))
        fail(p, site, "this structure passes the limit of 1 GiB");
}

// { NAME [= constant] {, NAME [= constant]} [,] }
static void parse_enum_body(Parser *p, Type *type, Attributes attributes) {
    expect(p, '{');
    int64_t value = 0, least = 0, most = 0;
    do {
        if (p->token.kind == '}') break;
        const Token name = expect(p, TOKEN_NAME);
        parse_attributes(p, &(Attributes){});
        if (accept(p, '=')) value = parse_constant(p, "the value of an enumerator");
        const Binding *rival = find_rival(p, SPACE_ORDINARY, name.name, name.site);
        if (rival)
            complain(p, name.site, "`%s` is already declared, at %s", name.name->text.chars,
                     place_of(p, rival->position));
        const Type *own = value == (int32_t)value
                              ? INT_TYPE
                              : integer_of_size(value == (uint32_t)value ? 4 : 8, value > 0);
        bind_name(p, SPACE_ORDINARY, name.name, name.site,
                  (Binding){BINDING_CONSTANT, own, .value = value});
        least = MIN(least, value);
        most = MAX(most, value);
        value = (int64_t)((uint64_t)value + 1);
    } while (accept(p, ','));
    expect(p, '}');
    parse_attributes(p, &attributes);
    const uint64_t span = least < 0 ? 2 * (uint64_t)MAX(most, ~least) : (uint64_t)most;
    uint32_t size = attributes.is_packed ? 1 : 4;
    while (size < 8 && span >> 8 * size) size *= 2;
    type->is_unsigned = least >= 0;
    type->kind = integer_of_size(size, false)->kind;
    type->record->is_complete = true;
}

static Type *declare_tag(Parser *p, int keyword, const Token *tag) {
    Type *type =
        copy_type(p->arena, keyword == KEYWORD_ENUM ? UNSIGNED_TYPE : &(Type){TYPE_RECORD});
    type->record = NEW(p->arena, Record);
    *type->record = (Record){tag->name, keyword};
    if (tag->name) bind_name(p, SPACE_TAG, tag->name, tag->site, (Binding){BINDING_TYPE, type});
    return type;
}

// (struct | union | enum) [NAME] [body]
const Type *parse_tagged_type(Parser *p) {
    const int keyword = advance(p).kind;
    Attributes attributes = {};
    parse_attributes(p, &attributes);
    const Token tag = p->token.kind == '{' ? (Token){} : expect(p, TOKEN_NAME);
    const bool defines = p->token.kind == '{';
    const Binding *known = !tag.name ? nullptr
                           : defines || (p->token.kind == ';' && p->context.scope->depth)
                               ? find_rival(p, SPACE_TAG, tag.name, tag.site)
                               : find_binding(p, SPACE_TAG, &tag);
    if (known && known->type->record->keyword != keyword)
        fail(p, tag.site, "`%s` is already the tag of `%s`", tag.name->text.chars,
             name_of(p, known->type));
    if (!defines) return known ? known->type : declare_tag(p, keyword, &tag);

    const bool repeats = known && known->type->record->is_being_defined;
    Type *type = known && !repeats ? (Type *)known->type : declare_tag(p, keyword, &tag);
    type->record->is_being_defined = true;
    if (keyword == KEYWORD_ENUM) parse_enum_body(p, type, attributes);
    else parse_record_body(p, type->record, attributes);
    if (!repeats) return type;
    if (keyword == KEYWORD_ENUM || !same_members(type->record, known->type->record))
        complain(p, tag.site, "`%s` is already defined, at %s; delete one of the two",
                 name_of(p, type), place_of(p, known->position));
    return bind_name(p, SPACE_TAG, tag.name, tag.site, *known)->type;
}
