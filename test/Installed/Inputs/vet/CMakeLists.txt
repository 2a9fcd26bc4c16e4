cmake_minimum_required(VERSION 3.25)
project(vet LANGUAGES C CXX)

find_package(vetsc 0.1 REQUIRED)
add_executable(vet Vet.cpp)
target_link_libraries(vet PRIVATE vetsc::Passes)
