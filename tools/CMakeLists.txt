add_subdirectory(Driver)
add_subdirectory(tile-defs)
add_subdirectory(tile-objdump)
