oclze_module(USES base inspect isa probe profile recording report threads trace SOURCES
  code.cpp document.cpp lanes.cpp report.cpp threads.cpp)
target_link_libraries(oclze_page PRIVATE nlohmann_json::nlohmann_json)
foreach(file page.html page.css common.js chart.js chart_drawing.js chart_input.js dialog.js
        explanation.js figures.js histogram.js linked_code.js listing.js report.js row_details.js tables.js threads.js)
  oclze_embed(oclze_page web/${file})
endforeach()
