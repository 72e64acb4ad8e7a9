wobble_room(view PUBLIC wobble::base wobble::geometry wobble::physics $<TARGET_NAME_IF_EXISTS:wobble::session>
            $<TARGET_NAME_IF_EXISTS:wobble::recording> $<TARGET_NAME_IF_EXISTS:wobble::study>
            $<TARGET_NAME_IF_EXISTS:wobble::game>)
