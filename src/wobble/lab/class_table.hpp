#pragma once

#include <wobble/physics/definitions.hpp>
#include <wobble/platform/job.hpp>
#include <wobble/study/measures.hpp>

namespace wobble::lab {

struct ClassRequest {
    std::vector<std::string> files;              // recordings
    std::vector<std::string> measures, derived;  // as for a sweep
    double skip = 0;                             // s at the start of each that are not measured
    std::optional<scene::Scene> original;        // the teacher's, to see that each student had what they were dealt
};

struct ClassTable {
    std::string csv;
    std::size_t sound = 0;  // how many verify, with no fault
};

// A row for each recording: whose it is, its constants, the measures, what was changed and whether it verifies. One
// that cannot be read has its row too, with the cause.
Task<ClassTable> class_table(ClassRequest request, Progress& progress, int threads);

}  // namespace wobble::lab
