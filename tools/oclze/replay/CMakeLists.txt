oclze_module(USES base capture device inspect names ocl profile recipe report system ze SOURCES
  check.cpp compare.cpp devices.cpp elements.cpp emit.cpp judge.cpp ocl_rig.cpp oclgrind_log.cpp operations.cpp
  ratio.cpp recipe.cpp replay.cpp replay_json.cpp replay_text.cpp stage.cpp stored_pointers.cpp trial.cpp trial_run.cpp ze_rig.cpp)
target_link_libraries(oclze_replay PRIVATE nlohmann_json::nlohmann_json)
foreach(file common.h level_zero.h opencl.h)
  oclze_embed(oclze_replay emitted/${file})
endforeach()
