cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(OCLZE_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(oclze GIT_REPOSITORY ${OCLZE_REPOSITORY} GIT_TAG ${OCLZE_COMMIT})
  FetchContent_MakeAvailable(oclze)
else()
  find_package(oclze 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE oclze::oclze)
