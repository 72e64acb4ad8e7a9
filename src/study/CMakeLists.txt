pkg_check_modules(cminpack REQUIRED IMPORTED_TARGET cminpack)
wobble_room(study PUBLIC wobble::session PRIVATE PkgConfig::cminpack)
