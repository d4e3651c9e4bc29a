# cmake -DSYMBOL=name -DSOURCES=files -DOUTPUT=file.cpp -P hash_sources.cmake
set(hash "")
foreach(source ${SOURCES})
  file(SHA256 ${source} source_hash)
  string(SHA256 hash "${hash}${source_hash}")
endforeach()
file(WRITE ${OUTPUT} "namespace sylva {\nextern const char* const ${SYMBOL} = \"${hash}\";\n}\n")
