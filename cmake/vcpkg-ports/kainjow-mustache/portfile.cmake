# The commit whose header Debian 12 ships.
vcpkg_from_git(OUT_SOURCE_PATH source URL https://github.com/kainjow/Mustache.git
               REF c66fdd87f01f0b2d1ba704192f27355b77746a5b)
file(INSTALL ${source}/mustache.hpp DESTINATION ${CURRENT_PACKAGES_DIR}/include/kainjow)
vcpkg_install_copyright(FILE_LIST ${source}/LICENSE)
