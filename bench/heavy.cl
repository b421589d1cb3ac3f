// A program that is slow to compile for the usual reason: a tuned library's matrix product, unrolled
// in full, in several tile shapes and with several epilogues.

#define UNROLL _Pragma("unroll")
#define GROUP 8
#define DEPTH 8

float identity(float x) { return x; }
float relu(float x) { return fmax(x, 0.0f); }
float gelu(float x) { return 0.5f * x * (1.0f + tanh(0.7978846f * (x + 0.044715f * x * x * x))); }

// c = epilogue(alpha * a * b + beta * c). Each work-item sums a ROWS by COLUMNS block in registers.
#define PRODUCT(ROWS, COLUMNS, epilogue)                                                          \
  kernel __attribute__((reqd_work_group_size(GROUP, GROUP, 1))) void                              \
      product_##ROWS##x##COLUMNS##_##epilogue(int m, int n, int k, float alpha, float beta,       \
                                              global const float* a, global const float* b,       \
                                              global float* c) {                                  \
    local float a_tile[DEPTH][GROUP * ROWS];                                                      \
    local float b_tile[DEPTH][GROUP * COLUMNS];                                                   \
    const int x = get_local_id(0), y = get_local_id(1);                                           \
    const int top = get_group_id(1) * GROUP * ROWS, left = get_group_id(0) * GROUP * COLUMNS;     \
    float sums[ROWS][COLUMNS] = {{0}};                                                            \
    for (int start = 0; start < k; start += DEPTH) {                                              \
      UNROLL for (int i = 0; i < ROWS; ++i) {                                                     \
        const int row = top + i * GROUP + y;                                                      \
        a_tile[x][i * GROUP + y] = row < m && start + x < k ? a[row * k + start + x] : 0;         \
      }                                                                                           \
      UNROLL for (int j = 0; j < COLUMNS; ++j) {                                                  \
        const int column = left + j * GROUP + x;                                                  \
        b_tile[y][j * GROUP + x] = column < n && start + y < k ? b[(start + y) * n + column] : 0; \
      }                                                                                           \
      barrier(CLK_LOCAL_MEM_FENCE);                                                               \
      UNROLL for (int d = 0; d < DEPTH; ++d)                                                      \
        UNROLL for (int i = 0; i < ROWS; ++i)                                                     \
          UNROLL for (int j = 0; j < COLUMNS; ++j)                                                \
            sums[i][j] = mad(a_tile[d][i * GROUP + y], b_tile[d][j * GROUP + x], sums[i][j]);     \
      barrier(CLK_LOCAL_MEM_FENCE);                                                               \
    }                                                                                             \
    UNROLL for (int i = 0; i < ROWS; ++i)                                                         \
      UNROLL for (int j = 0; j < COLUMNS; ++j) {                                                  \
        const int row = top + i * GROUP + y, column = left + j * GROUP + x;                       \
        if (row < m && column < n)                                                                \
          c[row * n + column] = epilogue(alpha * sums[i][j] + beta * c[row * n + column]);        \
      }                                                                                           \
  }

#define PRODUCTS(ROWS, COLUMNS) \
  PRODUCT(ROWS, COLUMNS, identity) PRODUCT(ROWS, COLUMNS, relu) PRODUCT(ROWS, COLUMNS, gelu)

PRODUCTS(2, 2)
PRODUCTS(4, 4)
PRODUCTS(8, 4)
