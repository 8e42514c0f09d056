// What the page does for the client. imports.js passes each call on to page.js.
#pragma once

#include <cstddef>

namespace patina {

// What a call that fills a buffer may give in place of a size.
inline constexpr int page_has_none = -1;
inline constexpr int page_has_failed = -2;

extern "C" {

// To the server of the page at that URL or, with none, of this page. Gives a handle.
int page_socket_open(const char* page);
// These give `page_has_failed` once it has closed, the second after the last frame.
int page_socket_is_open(int socket);
int page_socket_receive(int socket, char* buffer, std::size_t size);
void page_socket_send(int socket, const char* frame, std::size_t size);
void page_socket_close(int socket);

// The browser's local storage, which all of a site's tabs share.
int page_storage_read(const char* name, char* buffer, std::size_t size);
int page_storage_write(const char* name, const char* text);

void page_export_key(const char* name);
void page_import_key(const char* name);
void page_show_failure(const char* sentence);
}

}  // namespace patina
