/* How a texture or a surface is addressed. The headers tell the compiler so. */
#pragma once

/* The first four are those of MiniccTextureShape. */
enum __minicc_geometry {
    __minicc_1d = 1,
    __minicc_2d,
    __minicc_3d,
    __minicc_cube,
    __minicc_layered = 8, /* added to one of those */
    __minicc_linear = 16,
    __minicc_gather = 32, /* the channel is added */
};
