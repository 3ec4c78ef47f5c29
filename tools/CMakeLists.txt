add_subdirectory(Driver)
add_subdirectory(tile-defs)
add_subdirectory(tile-objdump)
add_subdirectory(tile-ld)
