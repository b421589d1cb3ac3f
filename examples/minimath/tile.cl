// A build from source is given TILE. The SPIR-V serves any tile, and asks for its group's size.
#pragma once

#ifdef TILE
#define TILED __attribute__((reqd_work_group_size(TILE, TILE, 1)))
#define IN_ONE_ROW __attribute__((reqd_work_group_size(TILE * TILE, 1, 1)))
#else
#define TILE get_local_size(0)
#define TILED
#define IN_ONE_ROW
#endif
