cmake_minimum_required(VERSION 3.25)
project(guest LANGUAGES CXX)
find_package(oclze 0.1 REQUIRED)

add_library(math SHARED math.cpp)
target_link_libraries(math PRIVATE oclze::oclze)
target_link_options(math PRIVATE LINKER:--gc-sections -s)

add_executable(app app.cpp)
target_link_libraries(app PRIVATE math OpenCL)
