__global__ void __launch_bounds__(100) append(int *log, int digit) { *log = *log * 10 + digit; }
