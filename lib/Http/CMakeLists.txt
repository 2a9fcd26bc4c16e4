# Only curl's header is needed here: the library is loaded on first use.
find_package(CURL REQUIRED)

vetsc_add_library(VetscHttp
  Http.cpp
)
target_include_directories(VetscHttp SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
