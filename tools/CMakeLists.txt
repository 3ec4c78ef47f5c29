add_subdirectory(Driver)
add_subdirectory(tile-defs)
