/* C11 7.23 */
#pragma once

#ifndef __cplusplus
#define noreturn _Noreturn
#endif
