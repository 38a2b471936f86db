#include "compile/cpu/shared_size.h"

#include <ctype.h>
#include <elf.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    const Elf64_Sym *items;
    size_t count;
    const char *names;
} symbol_table;

static symbol_table symbols_of(const char *image)
{
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)image;
    const Elf64_Shdr *sections = (const Elf64_Shdr *)(image + header->e_shoff);
    for (const Elf64_Shdr *section = sections; section < sections + header->e_shnum; section++)
        if (section->sh_type == SHT_SYMTAB)
            return (symbol_table){(const Elf64_Sym *)(image + section->sh_offset),
                                  section->sh_size / sizeof(Elf64_Sym),
                                  image + sections[section->sh_link].sh_offset};
    return (symbol_table){0};
}

// A function's static variable is mangled _ZZ, the function, E, then its own length and name.
// Gives the length up to that E, or 0 for any other symbol.
static size_t owner_length(const char *symbol)
{
    if (!wg_starts_with(symbol, "_ZZ"))
        return 0;
    size_t length = strlen(symbol);
    for (size_t at = 3; at < length; at++) {
        if (symbol[at] != 'E' || !isdigit((unsigned char)symbol[at + 1]))
            continue;
        char *name = NULL;
        size_t name_length = strtoul(symbol + at + 1, &name, 10);
        if (name_length <= strlen(name) && (!name[name_length] || name[name_length] == '_'))
            return at;
    }
    return 0;
}

static bool is_shared(const Elf64_Sym *symbol)
{
    // `extern __shared__` has become a reference, which takes none of the block's memory.
    return ELF64_ST_TYPE(symbol->st_info) == STT_TLS && symbol->st_size != sizeof(void *);
}

static size_t bytes_owned(symbol_table table, const char *owner, size_t length)
{
    size_t bytes = 0;
    for (const Elf64_Sym *symbol = table.items; symbol < table.items + table.count; symbol++)
        if (is_shared(symbol) && strncmp(table.names + symbol->st_name, owner, length + 1) == 0)
            bytes += symbol->st_size;
    return bytes;
}

// "ns::blur<8>" is spelled "4blur" in a symbol.
static void add_mangled_name(wg_text *out, const char *name)
{
    const char *end = name + strcspn(name, "<( "), *start = end;
    while (start > name && start[-1] != ':')
        start--;
    wg_text_printf(out, "%d%.*s", (int)(end - start), (int)(end - start), start);
}

static size_t least_owned(symbol_table table, const char *mangled_name)
{
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < table.count; i++) {
        const char *symbol = table.names + table.items[i].st_name;
        size_t length = is_shared(&table.items[i]) ? owner_length(symbol) : 0;
        if (memmem(symbol, length, mangled_name, strlen(mangled_name)))
            least = WG_MIN(least, bytes_owned(table, symbol, length));
    }
    return least == SIZE_MAX ? 0 : least;
}

size_t wg_cpu_static_shared_bytes(int object, const wg_unit_kernel *kernel)
{
    size_t size = (size_t)lseek(object, 0, SEEK_END);
    char *image = mmap(NULL, size, PROT_READ, MAP_PRIVATE, object, 0);
    if (image == MAP_FAILED)
        return 0;
    wg_text name = {0};
    add_mangled_name(&name, kernel->name);
    size_t bytes = least_owned(symbols_of(image), name.data);
    wg_text_free(&name);
    munmap(image, size);
    return bytes;
}
