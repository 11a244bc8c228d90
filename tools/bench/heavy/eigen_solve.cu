// Eigen's small matrices in a kernel, checked by a dense solver on the host.
// flags: --expt-relaxed-constexpr
#include <Eigen/Dense>
#include <cstdio>

__global__ void solve(const Eigen::Matrix3f *matrices, Eigen::Vector3f *vectors) {
    const Eigen::Matrix3f &matrix = matrices[threadIdx.x];
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f> solver;
    solver.computeDirect(matrix.transpose() * matrix, Eigen::EigenvaluesOnly);
    vectors[threadIdx.x] = matrix.inverse() * vectors[threadIdx.x] * (solver.eigenvalues().minCoeff() > 0);
}

int main() {
    Eigen::Matrix3f *matrix;
    Eigen::Vector3f *vector;
    cudaMallocManaged(&matrix, sizeof *matrix);
    cudaMallocManaged(&vector, sizeof *vector);
    *matrix << 4, 1, 0, 1, 3, 1, 0, 1, 2;
    *vector << 1, 2, 3;
    Eigen::VectorXf expected = Eigen::MatrixXf(*matrix).partialPivLu().solve(Eigen::VectorXf(*vector));
    solve<<<1, 1>>>(matrix, vector);
    cudaDeviceSynchronize();
    printf("%.3f %d\n", vector->sum(), expected.isApprox(*vector));
}
