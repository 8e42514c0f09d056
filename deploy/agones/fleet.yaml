# Worlds that last as long as their players stay. See docs/operating.md.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: patina
spec:
  replicas: 2
  template:
    spec:
      ports:
        - { name: game, containerPort: 7777, protocol: UDP, portPolicy: Dynamic }
      health: { initialDelaySeconds: 30, periodSeconds: 5, failureThreshold: 3 }
      eviction: { safe: Always } # Or draining its node would wait for ever.
      counters:
        players: { count: 0, capacity: 64 }
      template:
        spec:
          enableServiceLinks: false # A Service named patina would set PATINA_PORT.
          terminationGracePeriodSeconds: 60 # For the last save.
          securityContext: { runAsNonRoot: true, fsGroup: 10001, fsGroupChangePolicy: OnRootMismatch }
          containers:
            - name: server
              image: patina:0.1.0 # As you have pushed it.
              env:
                - { name: PATINA_MAX_PLAYERS, value: "64" }
                - { name: PATINA_STOP_WHEN_EMPTY, value: "120" }
                - { name: PATINA_LOG_FORMAT, value: "json" }
                - { name: PATINA_HTTP_BIND, value: "0.0.0.0" }
                - { name: PATINA_HTTP_PORT, value: "9777" }
              resources:
                requests: { cpu: 250m, memory: 256Mi }
              securityContext:
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: { drop: [ALL] }
              volumeMounts:
                - { name: data, mountPath: /data }
                # Clients remember the key at an address, and addresses pass from server to server.
                - { name: key, mountPath: /data/server.key, subPath: server.key, readOnly: true }
          volumes:
            - { name: data, emptyDir: {} }
            - { name: key, secret: { secretName: patina-key, defaultMode: 0440 } }
