/* Trained models, and the shelf on which a process keeps them. */
#pragma once

#include "guide/network.h"

#define SUNDER_NO_MODEL "none"
#define SUNDER_MAX_MODEL_SIZE ((size_t)256 << 20)

typedef struct sunder_model sunder_model;

/* All zeros is an empty one. Its models last as long as it does. */
typedef SUNDER_VECTOR(sunder_model *) sunder_shelf;
void sunder_shelf_release(sunder_shelf *shelf);
/* Frees the networks, which no search may be using. They are unpacked again when needed. */
void sunder_shelf_shrink(sunder_shelf *shelf);

/* Whether a value of --model, which may be NULL, names a model. */
bool sunder_model_is_named(const char *option);

/* The shipped models have the names of their DSLs. */
bool sunder_model_is_shipped(const char *name);

/* A shipped model, which costs nothing until it is used, or else the file of that name, which is
 * checked throughout. NULL on failure. */
sunder_model *sunder_model_load(sunder_shelf *shelf, const char *name_or_path, sunder_error *error);

/* The name of the DSL that it was trained for. */
const char *sunder_model_dsl(sunder_model *model);
/* Of its file. */
size_t sunder_model_size(const sunder_model *model);
/* Fails unless it was trained for this very DSL. */
bool sunder_model_suits(sunder_model *model, const sunder_dsl *dsl, sunder_error *error);
bool sunder_model_has(sunder_model *model, const sunder_network *network);
/* What the network's `create` made. NULL if the model has no such network. */
const void *sunder_model_network(sunder_model *model, const sunder_network *network);

/* Its name is enough for a rank that has it `shelved`. */
void sunder_model_pack(sunder_buffer *out, const sunder_model *model, bool shelved);
sunder_model *sunder_model_unpack(sunder_cursor *in, sunder_shelf *shelf);
