pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libpng zlib libjpeg libexif)
wg_layer(media USES wg_base PkgConfig::codecs)
