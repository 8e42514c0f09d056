# One world that outlives its servers. A Fleet of one, as Agones does not replace a bare GameServer.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: patina-world
spec:
  accessModes: [ReadWriteOnce] # A block volume: SQLite's log does not work over NFS.
  resources:
    requests: { storage: 10Gi }
---
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: patina-world
spec:
  replicas: 1 # Never more, and no autoscaler: one server holds the volume.
  strategy: { type: Recreate }
  template:
    spec:
      ports:
        - { name: game, containerPort: 7777, protocol: UDP, portPolicy: Static, hostPort: 6777 }
      health: { initialDelaySeconds: 30, periodSeconds: 5, failureThreshold: 3 }
      eviction: { safe: Always } # Or draining its node would wait for ever.
      counters:
        players: { count: 0, capacity: 1000 }
      template:
        spec:
          enableServiceLinks: false # A Service named patina would set PATINA_PORT.
          terminationGracePeriodSeconds: 60 # For the last save.
          securityContext: { runAsNonRoot: true, fsGroup: 10001, fsGroupChangePolicy: OnRootMismatch }
          containers:
            - name: server
              image: patina:0.1.0 # As you have pushed it.
              env:
                - { name: PATINA_MAX_PLAYERS, value: "1000" }
                # A server that is only Ready is replaced by any update, with its players.
                - { name: PATINA_AGONES_ALLOCATE, value: "true" }
                - { name: PATINA_LOG_FORMAT, value: "json" }
                - { name: PATINA_HTTP_BIND, value: "0.0.0.0" }
                - { name: PATINA_HTTP_PORT, value: "9777" }
              resources:
                requests: { cpu: "1", memory: 1Gi }
              securityContext:
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: { drop: [ALL] }
              volumeMounts:
                - { name: data, mountPath: /data }
          volumes:
            - { name: data, persistentVolumeClaim: { claimName: patina-world } }
