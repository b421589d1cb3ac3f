oclze_module(USES base device dump layers/common ocl profile trace SOURCES
  command_buffers.cpp commands.cpp extensions.cpp host_calls.cpp kernels.cpp layer.cpp platforms.cpp
  programs.cpp queue_profiling.cpp queues.cpp shared_memory.cpp transfers.cpp waits.cpp)
