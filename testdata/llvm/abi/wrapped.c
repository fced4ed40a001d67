#include <stdint.h>
#include <stdio.h>

typedef struct { int32_t *allocated, *aligned; int64_t offset, size, stride; } Row;
typedef struct { int32_t *allocated, *aligned; int64_t offset, sizes[2], strides[2]; } Matrix;

void _mlir_ciface_scaledRow(Row *result, Matrix *m, int64_t i, int32_t by);

void _mlir_ciface_scale(Row *result, Row *row, int32_t by) {
  for (int64_t i = 0; i < row->size; i++) row->aligned[row->offset + i * row->stride] *= by;
  *result = *row;
}

int main(void) {
  int32_t data[] = {1, 2, 3, 4, 5, 6};
  Matrix m = {data, data, 0, {2, 3}, {3, 1}};
  Row row;
  _mlir_ciface_scaledRow(&row, &m, 1, 10);
  int32_t *first = row.aligned + row.offset;
  printf("offset %d, size %d, stride %d: %d %d %d\n", (int)row.offset, (int)row.size, (int)row.stride, first[0], first[1], first[2]);
  return 0;
}
