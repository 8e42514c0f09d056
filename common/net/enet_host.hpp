// Opens ENet's hosts with safe limits, and keeps ENet's clock steady. Internal to common/net.
#pragma once

#include <memory>

#include <enet/enet.h>

#include "common/net/enet_transport.hpp"

namespace patina {

struct DestroyHost {
  void operator()(ENetHost* host) const { enet_host_destroy(host); }
};
using Host = std::unique_ptr<ENetHost, DestroyHost>;

Result<Host> open_server_host(const ListenOptions& options);
// Its only peer is connecting to `server`.
Result<Host> open_client_host(Address server);

// Whether a server may give a slot to a connection from there. The last few are kept for addresses
// that have hardly any, so that one machine cannot leave the others without an answer.
bool has_slot_for(const ENetHost& host, const ENetAddress& from);

// For a peer that has just connected: ENet restores its defaults for every connection.
void configure_peer(ENetPeer& peer);

SocketBuffers granted_buffers(const ENetHost& host);

// Reads the steady clock. ENet reads the wall clock, where a step forward would time out every peer
// and a step back would halt resending, so this also takes any such step out of ENet's time.
Time align_clocks();

}  // namespace patina
