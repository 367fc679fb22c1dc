# The libraries of motes::image, motes::mesh and motes::import, from Debian's source packages.
# Their own builds would probe the system with hundreds of links, and compile encoders and formats
# that motes never calls.

# Takes a target, its folder in SOURCES, and patterns for the names of its files.
function(add_source_library name folder)
    list(TRANSFORM ARGN PREPEND ${SOURCES}/${folder}/)
    file(GLOB sources ${ARGN})
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
    target_include_directories(${name} SYSTEM PUBLIC
        ${PROJECT_BINARY_DIR}/include/${name} ${SOURCES}/${folder})
    target_compile_options(${name} PRIVATE -w)
endfunction()

add_source_library(z zlib adler32.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c)
target_compile_definitions(z PRIVATE DYNAMIC_CRC_TABLE)

add_source_library(png libpng1.6 png.c pngerror.c pngget.c pngmem.c pngr*.c pngset.c pngtrans.c pngw*.c)
configure_file(${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt include/png/pnglibconf.h COPYONLY)
target_link_libraries(png PUBLIC z)

add_source_library(jpeg libjpeg-turbo
    jaricom.c jcomapi.c jdapi*.c jdarith.c jdatasrc.c jdcoefct.c jdcolor.c jddctmgr.c jdhuff.c
    jdinput.c jdma*.c jdmerge.c jdphuff.c jdpostct.c jdsample.c jerror.c jidct*.c jmem*.c jquant*.c
    jsimd_none.c jutils.c)
block()
    set(JPEG_LIB_VERSION 62)
    set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
    set(BITS_IN_JSAMPLE 8)
    set(SIZE_T 4)
    set(D_ARITH_CODING_SUPPORTED ON)
    set(MEM_SRCDST_SUPPORTED ON)
    foreach(header jconfig.h jconfigint.h jversion.h)
        configure_file(${SOURCES}/libjpeg-turbo/${header}.in include/jpeg/${header})
    endforeach()
endblock()

add_source_library(tiff tiff/libtiff
    tif_aux.c tif_c*.c tif_d*.c tif_e*.c tif_f*.c tif_getimage.c tif_hash_set.c tif_lzw.c tif_open.c
    tif_packbits.c tif_predict.c tif_print.c tif_read.c tif_s*.c tif_tile.c tif_unix.c tif_version.c
    tif_warning.c tif_write.c tif_zip.c)
block()
    foreach(bits 8 16 32 64)
        set(TIFF_INT${bits}_T int${bits}_t)
        set(TIFF_UINT${bits}_T uint${bits}_t)
    endforeach()
    set(TIFF_SSIZE_T int32_t)
    set(SIZEOF_SIZE_T 4)
    set(LIBTIFF_RELEASE_DATE 20240911)
    set(HOST_BIG_ENDIAN 0)
    set(STRIP_SIZE_DEFAULT 8192)
    set(TIFF_MAX_DIR_COUNT 1048576)
    foreach(option CCITT_SUPPORT LZW_SUPPORT PACKBITS_SUPPORT ZIP_SUPPORT STRIPCHOP_DEFAULT
            DEFAULT_EXTRASAMPLE_AS_ALPHA HAVE_ASSERT_H HAVE_FCNTL_H HAVE_IEEEFP HAVE_SYS_TYPES_H
            HAVE_UNISTD_H)
        set(${option} ON)
    endforeach()
    foreach(header tif_config.h tiffconf.h tiffvers.h)
        configure_file(${SOURCES}/tiff/libtiff/${header}.cmake.in include/tiff/${header})
    endforeach()
endblock()
target_link_libraries(tiff PRIVATE z)

add_source_library(webp libwebp/src dec/*.c demux/*.c utils/*.c dsp/alpha_processing.c dsp/cpu.c
    dsp/dec.c dsp/dec_clip_tables.c dsp/filters.c dsp/lossless.c dsp/rescaler.c dsp/upsampling.c dsp/yuv.c)
target_include_directories(webp PRIVATE ${SOURCES}/libwebp)

add_source_library(pugixml pugixml/src pugixml.cpp)
target_compile_definitions(pugixml PUBLIC PUGIXML_NO_XPATH)

add_source_library(yaml libyaml/include ../src/api.c ../src/loader.c ../src/parser.c ../src/reader.c
    ../src/scanner.c)
target_compile_definitions(yaml PRIVATE
    YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")

add_source_library(archive libarchive/libarchive
    archive_acl.c archive_check_magic.c archive_entry.c archive_entry_sparse.c archive_entry_xattr.c
    archive_read.c archive_read_open_memory.c archive_read_support_filter_gzip.c
    archive_read_support_format_tar.c archive_string*.c archive_util.c archive_virtual.c)
block()
    set(config "")
    foreach(has ERRNO_H FCNTL_H INTTYPES_H LIMITS_H STDINT_H STDLIB_H STRING_H SYS_STAT_H SYS_TYPES_H
            UNISTD_H WCHAR_H ZLIB_H WCHAR_T WCSCPY WCSLEN WCRTOMB MBRTOWC WMEMCMP WMEMCPY WMEMMOVE
            MEMMOVE EILSEQ DECL_SIZE_MAX DECL_SSIZE_MAX DECL_UINT32_MAX DECL_INT32_MAX DECL_INT32_MIN
            DECL_UINT64_MAX DECL_INT64_MAX DECL_INT64_MIN DECL_UINTMAX_MAX DECL_INTMAX_MAX
            DECL_INTMAX_MIN)
        string(APPEND config "#define HAVE_${has} 1\n")
    endforeach()
    file(CONFIGURE OUTPUT include/archive/config.h CONTENT "${config}#define SIZEOF_WCHAR_T 4\n")
endblock()
target_compile_definitions(archive PRIVATE HAVE_CONFIG_H)
target_link_libraries(archive PRIVATE z)
