cmake_minimum_required(VERSION 3.21)
project(InMemory LANGUAGES CXX)

find_package(Tessera REQUIRED)
add_executable(generate Generate.cpp)
target_link_libraries(generate PRIVATE Tessera::Assemble Tessera::Link)
