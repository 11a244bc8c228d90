// Writes LENGTH bytes to a buffer of 8, in the way that the first argument names.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int count, char **arguments) {
    if (count != 3) return 2;
    char buffer[8] = "";
    const char *way = arguments[1];
    size_t length = strtoul(arguments[2], NULL, 10);
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz";
    if (!strcmp(way, "memcpy")) memcpy(buffer, letters, length);
    if (!strcmp(way, "strncpy")) strncpy(buffer, letters, length);
    if (!strcmp(way, "snprintf")) snprintf(buffer, length, "%c%.0f%s", 'a', 2.0, letters);
    if (!strcmp(way, "read") && read(open("/dev/zero", O_RDONLY), buffer, length) > 0) buffer[0] = 'a';
    printf("%c\n", buffer[0]);
}
