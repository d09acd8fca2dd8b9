#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "sim/report/trace_file.h"

namespace fenceline::report {

/// A page holds this many events of a run, and ends its window of cycles there.
inline constexpr std::uint64_t kMostEventsInPage = 500000;

/// One self-contained HTML file.
struct Page {
  struct Run {
    std::string label;   ///< what sets it apart from the page's other runs, such as `before`; may be empty
    std::string stream;  ///< from `record`, or a saved event stream
    std::string orders;  ///< from FourOrders, if it is a run of Java
  };
  struct Outcome {
    std::string id;
    std::string note;
    std::string why;  ///< it is impossible
    bool possible = true;
    bool surprising = false;
    std::optional<std::size_t> run;  ///< its witness
  };
  struct Outcomes {
    std::string label;   ///< the machine
    std::string notice;  ///< why the list is not complete, if it is not
    std::vector<Outcome> rows;
    std::size_t left_out = 0;
  };
  /// A further tab. Its JSON `data` is drawn by the function `draw` of sim/viewer/panel_<kind>.js.
  struct Panel {
    std::string title;
    std::string kind;
    std::string data;
  };

  std::vector<Run> runs;
  std::vector<std::size_t> shown{0};  ///< the run that the page opens with, or two to stand side by side
  std::vector<Outcomes> outcomes;
  std::vector<Panel> panels;
  std::string title;  ///< of a page that has panels and no run
};

/// Returns the event stream of the run that `play` sends to its argument, and finishes. Unless the window has an end, a
/// long run is cut where its page would become slow to open.
std::string record(const RunHeader& header, const std::function<void(Trace&)>& play, CycleWindow window = {});

/// A panel with a paragraph and a table. The first row holds the headings; a cell may have several lines.
Page::Panel table_panel(const std::string& title, const std::string& text,
                        const std::vector<std::vector<std::string>>& rows);

/// For two runs side by side: `save_page(path, {.runs = {{"before", one}, {"after", other}}, .shown = {0, 1}})`.
void save_page(const std::string& path, const Page& page);

/// Writes a page of one run as the run goes.
std::unique_ptr<Trace> page_writer(std::ostream& out, const RunHeader& header, CycleWindow window, PageFiller fill);

}  // namespace fenceline::report
