// Makes the calls that the C API has gained since 0.1.
#include "check.h"

#include <motes/motes.h>

#include <string.h>

int main(void) {
    const char* text = "{\"motes\": 1, \"emitters\": [{\"name\": \"a\", \"emit\": {\"rate\": 1},"
                       "\"on\": [{\"event\": \"death\", \"spawn\": \"a\", \"count\": 2}]}]}";
    motes_effect* effect = NULL;
    motes_error warning;
    CHECK(motes_effect_read(text, strlen(text), NULL, NULL, &effect, NULL) == MOTES_OK);
    CHECK(motes_effect_warning(effect, 0, &warning) == MOTES_OK);
    CHECK(strstr(warning.text, "will run away") != NULL);
    CHECK(motes_effect_warning(effect, 1, &warning) == MOTES_NOT_FOUND);
    motes_effect_destroy(effect);
    return 0;
}
