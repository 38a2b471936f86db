#include "scene/types.h"

#include <string.h>

// Beyond these a struct's fields are not followed, and it is so many bytes.
enum { ROW_LIMIT = 4096, FIELD_DEPTH_LIMIT = 8 };

extern const char wg_types_text[];

typedef struct {
    int64_t bytes, alignment, offset;
    int64_t is_pointer, is_const, rank, extents[3];
    int64_t element_bytes, scalar, channels, holds_pointers, is_as_guessed;
    int64_t is_integer, integer;
    double real;
} row;

static const wg_source_struct *find_struct(const wg_types *types, const char *name)
{
    size_t length = name ? strcspn(name, "< ") : 0;
    WG_EACH (const wg_source_struct, each, types->source->structs)
        if (length && strlen(each->name) == length && strncmp(each->name, name, length) == 0)
            return each;
    return NULL;
}

static wg_type *ask(wg_types *types, wg_declared declared, const char *spelling,
                    const wg_source_struct *record, const char *offset, int depth)
{
    wg_arena *arena = types->arena;
    wg_type *type = WG_ARENA_NEW(arena, wg_type, 1);
    *type = (wg_type){.declared = declared, .row = types->row_count++};
    type->alias = wg_arena_printf(arena, "wg_type_%d", type->row);
    WG_ARENA_PUSH(arena, types->asked, type);

    // The fields are asked of the struct by name, which is sure to have them, and count only if the
    // element is that struct.
    const char *owner = wg_arena_printf(arena, "wg_record_%d", type->row);
    wg_line_directive(&types->aliases, declared.place);
    wg_text_printf(&types->aliases, "\nusing %s = %s; using %s = ", type->alias, spelling, owner);
    if (record && record->is_template)
        wg_text_printf(&types->aliases, "wg_types::element<%s>;\n", type->alias);
    else
        wg_text_printf(&types->aliases, "%s;\n", record ? record->name : "void");
    wg_text_printf(&types->rows, "wg_types::describe<%s, %s>(%s),\n", type->alias, owner, offset);

    if (!record || depth == FIELD_DEPTH_LIMIT ||
        types->row_count + record->fields.count > ROW_LIMIT)
        return type;
    WG_EACH (const wg_declared, field, record->fields) {
        const wg_source_struct *inner = find_struct(types, field->base);
        bool leads_back = inner == record || (inner && depth > 0 && strchr(field->type, '*'));
        wg_type *member =
            ask(types, *field, wg_arena_printf(arena, "decltype(%s::%s)", owner, field->name),
                leads_back ? NULL : inner,
                wg_arena_printf(arena, "offsetof(%s, %s)", owner, field->name), depth + 1);
        WG_ARENA_PUSH(arena, type->fields, member);
    }
    return type;
}

const char *wg_types_name(wg_types *types, const char *spelling, wg_place place)
{
    const char *name = wg_arena_printf(types->arena, "wg_name_%d", types->name_count++);
    wg_line_directive(&types->aliases, place);
    wg_text_printf(&types->aliases, "\nusing %s = %s;\n", name, spelling);
    return name;
}

wg_type *wg_types_ask(wg_types *types, wg_declared declared, const char *spelling,
                      const char *guess)
{
    const wg_source_struct *record = find_struct(types, declared.base);
    const wg_source_struct *guessed = find_struct(types, guess);
    return ask(types, declared, spelling,
               record || !guessed || guessed->is_template ? record : guessed, "0", 0);
}

int wg_types_ask_number(wg_types *types, const char *expression, wg_place place)
{
    int number = types->row_count++;
    wg_line_directive(&types->aliases, place);
    wg_text_printf(&types->aliases, "\nconstexpr auto wg_number_%d = (%s);\n", number, expression);
    wg_text_printf(&types->rows, "wg_types::number(wg_number_%d),\n", number);
    return number;
}

void wg_types_write(wg_types *types, wg_text *unit)
{
    static const char ours[] = "\n#line 1 \"<warpglass>\"\n";
    wg_text_printf(unit, "%s%s%s%s", ours, wg_types_text, wg_text_string(&types->aliases), ours);
    wg_text_printf(unit, "__device__ wg_types::row " WG_TYPE_TABLE "[] = {\n%s{}};\n",
                   wg_text_string(&types->rows));
    wg_text_free(&types->aliases);
    wg_text_free(&types->rows);
}

static row row_at(const unsigned char *table, int number)
{
    row read;
    memcpy(&read, table + sizeof read * (size_t)number, sizeof read);
    return read;
}

static void fill(wg_type *type, const row *from)
{
    type->bytes = (size_t)from->bytes;
    type->alignment = (size_t)from->alignment;
    type->offset = (size_t)from->offset;
    type->is_pointer = from->is_pointer;
    type->is_const = from->is_const;
    type->rank = (int)WG_MIN(from->rank, 3);
    for (int i = 0; i < 3; i++)
        type->extents[i] = (int)from->extents[i];
    type->element_bytes = (size_t)from->element_bytes;
    type->holds_pointers = from->holds_pointers;
    if (!from->is_as_guessed)
        type->fields.count = 0;
    if (!from->is_as_guessed && from->scalar >= 0 && from->channels <= 4) {
        type->scalar = (wg_scalar)from->scalar;
        type->channels = (int)from->channels;
    }
    // These are classes, which the table cannot name unless their header is included.
    static const char *const halves[] = {"__half", "half", "__half2", "half2"};
    if (!type->channels && !type->holds_pointers && !type->fields.count &&
        wg_name_index(type->declared.base, halves, WG_COUNT(halves)) >= 0) {
        type->scalar = WG_FLOAT16;
        type->channels = (int)(type->element_bytes / 2);
    }
}

bool wg_types_read(wg_types *types, const unsigned char *table, size_t bytes, wg_error *error)
{
    if (bytes != sizeof(row) * (size_t)(types->row_count + 1))
        return WG_FAIL(error, WG_BAD_SCENE, "the compiler's table of types has the wrong size");
    WG_EACH (wg_type *const, type, types->asked) {
        row from = row_at(table, (*type)->row);
        fill(*type, &from);
    }
    return true;
}

bool wg_types_number(const unsigned char *table, int number, wg_number *value)
{
    row from = row_at(table, number);
    *value = from.is_integer ? wg_integer(from.integer) : wg_real(from.real);
    return from.channels == 1;
}

bool wg_type_is_texture(const wg_type *type)
{
    return strcmp(type->declared.base, "cudaTextureObject_t") == 0 &&
           !strchr(type->declared.type, '*') && !type->declared.extents.count;
}

size_t wg_type_count(const wg_type *type)
{
    return type->is_pointer || !type->element_bytes ? 1 : type->bytes / type->element_bytes;
}

static void add_fields(wg_arena *arena, const wg_type *type, const char *prefix, size_t offset,
                       wg_element *element)
{
    WG_EACH (wg_type *const, each, type->fields) {
        const wg_type *field = *each;
        const char *name = wg_arena_printf(arena, "%s%s", prefix, field->declared.name);
        size_t at = offset + field->offset, count = wg_type_count(field);
        element->holds_pointers |= field->is_pointer || field->holds_pointers;
        if (field->is_pointer)
            continue;
        if (field->channels)
            WG_ARENA_PUSH(arena, element->fields,
                          (wg_field){name, at, field->scalar, field->channels * (int)count});
        for (size_t i = 0; field->fields.count && i < count && element->fields.count < ROW_LIMIT;
             i++)
            add_fields(arena, field,
                       field->rank ? wg_arena_printf(arena, "%s[%zu].", name, i)
                                   : wg_arena_printf(arena, "%s.", name),
                       at + i * field->element_bytes, element);
    }
}

wg_element wg_type_element(wg_arena *arena, const wg_type *type)
{
    wg_element element = {.type = type->declared.base,
                          .bytes = type->element_bytes,
                          .layout = {.scalar = type->scalar, .channels = type->channels},
                          .holds_pointers = type->holds_pointers};
    if (type->channels)
        return element;
    add_fields(arena, type, "", 0, &element);
    size_t end = 0;
    WG_EACH (const wg_field, field, element.fields) {
        element.opaque |= field->offset != end || field->scalar != element.fields.items[0].scalar;
        element.layout.scalar = field->scalar;
        element.layout.channels += field->channels;
        end += wg_scalar_size(field->scalar) * (size_t)field->channels;
    }
    element.opaque |= end != element.bytes || !end;
    if (element.opaque)
        element.layout = (wg_array){.scalar = WG_UINT8, .channels = (int)element.bytes};
    return element;
}
