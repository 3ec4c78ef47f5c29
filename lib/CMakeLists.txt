add_subdirectory(Support)
add_subdirectory(ABI)
add_subdirectory(Object)
add_subdirectory(Defs)
