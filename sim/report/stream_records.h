#pragma once

#include "sim/report/bus_run.h"
#include "sim/report/json_line.h"
#include "sim/report/story.h"

// What an event stream holds beside its events.
namespace fenceline::report {

OrderedJson header_json(const RunHeader& header, const RunNames& names);
OrderedJson header_json(const BusRun& run);
OrderedJson story_json(const Story& story);

/// A number, or a string for an address and for what a double cannot hold.
OrderedJson value_json(isa::Value value, const RunNames& names);

}  // namespace fenceline::report
