# Writes OUTPUT, a C++ table of the files in FILES, so that the program needs nothing beside its executable.
set(table "")
foreach(file IN LISTS FILES)
    file(RELATIVE_PATH name ${ROOT} ${file})
    file(READ ${file} hex HEX)
    file(SIZE ${file} size)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(APPEND table "    {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"core/base/embedded.h\"

std::span<const texelbench::EmbeddedFile> texelbench::embeddedFiles() {
    static const std::initializer_list<EmbeddedFile> files = {\n${table}    };
    return files;
}
")
