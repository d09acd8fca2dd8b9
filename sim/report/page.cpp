#include "sim/report/page.h"

#include <algorithm>
#include <map>
#include <span>
#include <sstream>

#include "sim/report/json_line.h"
#include "sim/report/output_file.h"
#include "sim/report/stream_writer.h"

namespace fenceline {
/// The files under `sim/viewer/`, by their paths there.
std::span<const std::pair<std::string_view, std::string_view>> viewer_files();
}  // namespace fenceline

namespace fenceline::report {
namespace {

using Json = OrderedJson;

constexpr std::uint64_t kUsualEvents = 50'000;

std::string_view viewer_file(std::string_view name) {
  const auto files = viewer_files();
  return std::find_if(files.begin(), files.end(), [name](const auto& file) { return file.first == name; })->second;
}

void write_start(std::ostream& out) {
  Json modules;
  out << viewer_file("page.html") << "<style>\n";
  for (const auto& [name, text] : viewer_files()) {
    if (name.ends_with(".css")) out << text;
    if (name.ends_with(".js") && name != "boot.js") modules[std::string(name)] = text;
  }
  out << "</style>\n<script type=\"application/json\" id=\"modules\">" << json_line(modules) << "</script>\n";
}

/// A run whose header is that of an earlier one names that run instead of repeating it.
void open_run(std::ostream& out, std::size_t header_of) {
  out << R"(<script type="application/jsonl" class="run" data-header-of=")" << header_of << "\">";
}

void close_run(std::ostream& out) { out << "</script>\n"; }

void write_runs(std::ostream& out, const Page& page, std::size_t first) {
  std::map<std::string_view, std::size_t> headers;
  for (std::size_t index = first; index < page.runs.size(); ++index) {
    const std::string_view stream = page.runs[index].stream;
    const std::string_view header = stream.substr(0, stream.find('\n') + 1);
    const auto [holder, is_new] = headers.try_emplace(header, index);
    open_run(out, holder->second);
    out << stream.substr(is_new ? 0 : header.size());
    close_run(out);
  }
}

void write_end(std::ostream& out, const Page& page) {
  Json json{{"labels", Json::array()}, {"shown", page.shown}, {"outcomes", Json::array()}, {"panels", Json::array()}};
  if (page.runs.empty()) json["title"] = page.title;
  for (const Page::Run& run : page.runs) json["labels"].push_back(run.label);
  for (const Page::Outcomes& list : page.outcomes) {
    Json rows = Json::array();
    for (const Page::Outcome& row : list.rows) {
      rows.push_back({{"id", row.id},
                      {"note", row.note},
                      {"why", row.why},
                      {"possible", row.possible},
                      {"surprising", row.surprising},
                      {"run", row.run ? Json(*row.run) : Json()}});
    }
    json["outcomes"].push_back(
        {{"label", list.label}, {"notice", list.notice}, {"rows", rows}, {"left_out", list.left_out}});
  }
  Json orders = Json::array();
  for (const Page::Run& run : page.runs) orders.push_back(run.orders.empty() ? Json::array() : Json::parse(run.orders));
  if (std::ranges::any_of(page.runs, [](const Page::Run& run) { return !run.orders.empty(); })) {
    json["panels"].push_back({{"title", "Four orders"}, {"kind", "orders"}, {"data", orders}});
  }
  for (const Page::Panel& panel : page.panels) {
    json["panels"].push_back({{"title", panel.title}, {"kind", panel.kind}, {"data", Json::parse(panel.data)}});
  }
  out << R"(<script type="application/json" id="page">)" << json_line(json) << "</script>\n<script>\n"
      << viewer_file("boot.js") << "</script>\n";
}

class PageWriter : public Trace {
 public:
  PageWriter(std::ostream& out, const RunHeader& header, CycleWindow window, PageFiller fill)
      : out_(out), fill_(std::move(fill)) {
    write_start(out);
    open_run(out, 0);
    stream_ = stream_writer(out, header, window, kMostEventsInPage);
  }

  void on(const hardware::Event& event) override { stream_->on(event); }
  bool has_heard_enough() const override { return stream_->has_heard_enough(); }

  void finish(const std::string& outcome, hardware::Cycle cycles) override {
    stream_->finish(outcome, cycles);
    close_run(out_);
    Page page{.runs = {{}}};
    if (fill_) fill_(page);
    write_runs(out_, page, 1);
    write_end(out_, page);
  }

 private:
  std::ostream& out_;
  PageFiller fill_;
  std::unique_ptr<Trace> stream_;
};

}  // namespace

std::string record(const RunHeader& header, const std::function<void(Trace&)>& play, CycleWindow window) {
  std::ostringstream out;
  play(*stream_writer(out, header, window, window.to == CycleWindow{}.to ? kUsualEvents : kMostEventsInPage));
  return std::move(out).str();
}

Page::Panel table_panel(const std::string& title, const std::string& text,
                        const std::vector<std::vector<std::string>>& rows) {
  return {title, "table", json_line({{"text", text}, {"rows", rows}})};
}

void save_page(const std::string& path, const Page& page) {
  OutputFile file(path);
  std::ostream& out = file.stream();
  write_start(out);
  write_runs(out, page, 0);
  write_end(out, page);
  file.commit();
}

std::unique_ptr<Trace> page_writer(std::ostream& out, const RunHeader& header, CycleWindow window, PageFiller fill) {
  return std::make_unique<PageWriter>(out, header, window, std::move(fill));
}

}  // namespace fenceline::report
