/* The twin of matmul_tiles in tests/programs/patterns.cu, for Oclgrind. */
kernel void matmul_tiles(global const float *a, global const float *b, global float *c, int m,
                         int k, int n)
{
    local float left[16][16], right[16][16];
    int tx = get_local_id(0), ty = get_local_id(1);
    int x = get_group_id(0) * 16 + tx, y = get_group_id(1) * 16 + ty;
    float sum = 0;
    for (int at = 0; at < k; at += 16) {
        left[ty][tx] = y < m && at + tx < k ? a[y * k + at + tx] : 0;
        right[ty][tx] = x < n && at + ty < k ? b[(at + ty) * n + x] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < 16; i++)
            sum += left[ty][i] * right[i][tx];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (x < n && y < m)
        c[y * n + x] = sum;
}
