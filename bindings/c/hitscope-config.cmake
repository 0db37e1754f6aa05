# find_package(hitscope CONFIG) gives the targets hitscope::static and hitscope::shared.

if(TARGET hitscope::static)
    return()
endif()
get_filename_component(_hitscope "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
add_library(hitscope::static STATIC IMPORTED)
add_library(hitscope::shared SHARED IMPORTED)
set_target_properties(hitscope::static hitscope::shared PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_hitscope}/include")

if(WIN32)
    set_target_properties(hitscope::static PROPERTIES
        IMPORTED_LOCATION "${_hitscope}/lib/hitscope_c.lib"
        INTERFACE_LINK_LIBRARIES "ws2_32;userenv;ntdll;bcrypt;advapi32;dbghelp")
    set_target_properties(hitscope::shared PROPERTIES
        IMPORTED_LOCATION "${_hitscope}/lib/hitscope_c.dll"
        IMPORTED_IMPLIB "${_hitscope}/lib/hitscope_c.dll.lib")
else()
    find_package(Threads REQUIRED)
    set_target_properties(hitscope::static PROPERTIES
        IMPORTED_LOCATION "${_hitscope}/lib/libhitscope_c.a"
        INTERFACE_LINK_LIBRARIES "m;Threads::Threads;${CMAKE_DL_LIBS}")
    set_target_properties(hitscope::shared PROPERTIES
        IMPORTED_LOCATION "${_hitscope}/lib/libhitscope_c${CMAKE_SHARED_LIBRARY_SUFFIX}"
        IMPORTED_NO_SONAME TRUE)
endif()
unset(_hitscope)
