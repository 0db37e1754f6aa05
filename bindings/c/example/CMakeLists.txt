cmake_minimum_required(VERSION 3.16)
project(two_boxes C)

find_package(SDL2 CONFIG REQUIRED)
find_package(hitscope CONFIG REQUIRED)

add_executable(two_boxes main.c)
target_link_libraries(two_boxes PRIVATE SDL2::SDL2 hitscope::static)
