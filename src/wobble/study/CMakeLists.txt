wobble_room(study PUBLIC wobble::session wobble::formats PRIVATE libraries::eigen)
# Sums would otherwise depend on the processor's vector width.
target_compile_definitions(wobble_study PRIVATE EIGEN_DONT_VECTORIZE EIGEN_MPL2_ONLY)
