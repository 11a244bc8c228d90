# As projects write them for nvcc: g++ compiles the host's files and links.
CUDA_DIR = /usr/local/cuda
NVCC = $(CUDA_DIR)/bin/nvcc -ccbin g++ -m64
NVCCFLAGS = -O3 --use_fast_math -lineinfo -Xcompiler -Wall,-fPIC -Xptxas=-v -DFACTOR=3 \
	-gencode arch=compute_35,code=sm_35 --generate-code arch=compute_90,code=[compute_90,sm_90]

app: main.o kernel.o scale.o link.o
	g++ $^ -L$(CUDA_DIR)/lib64 -lcudart -o $@

link.o: kernel.o scale.o
	$(NVCC) -dlink $^ -o $@

%.o: %.cu
	$(NVCC) $(NVCCFLAGS) -dc $< -o $@

main.o: main.cpp
	g++ -I$(CUDA_DIR)/include -c $<
