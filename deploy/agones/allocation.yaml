# Places for one party: on a server in play that has room for all of it, or else on a fresh one.
#
# Friends must ask once, together, with their number in place of each 3. Agones gives a server to
# only one of the requests that it has waiting, so three at once would get three answers.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    - matchLabels: { agones.dev/fleet: patina }
      gameServerState: Allocated
      counters:
        players: { minAvailable: 3 }
    - matchLabels: { agones.dev/fleet: patina }
      gameServerState: Ready
  # Holds their places until the server counts them itself.
  counters:
    players: { action: Increment, amount: 3 }
