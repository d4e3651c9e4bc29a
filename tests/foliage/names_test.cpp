// These rooms share a namespace and a program. Two types of one name would link without a word, but not compile here.

#include "foliage/props/limb.h"
#include "foliage/shapes.h"
#include "tree/bark_plan.h"
#include "tree/generator.h"
