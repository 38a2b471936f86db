# Writes the bytes of INPUT to OUTPUT as the C array SYMBOL. Run by wg_embed.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
file(WRITE ${OUTPUT} "#include <stddef.h>
_Alignas(16) const char ${SYMBOL}[] = {${bytes} 0};
const size_t ${SYMBOL}_size = sizeof ${SYMBOL} - 1;
")
