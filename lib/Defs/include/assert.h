/* <assert.h> for tile-defs, which runs no code. */
#pragma once

#define assert(...) ((void)0)
#ifndef __cplusplus
#define static_assert _Static_assert
#endif
