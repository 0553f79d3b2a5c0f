# A Kafka and a PostgreSQL that the chart does not manage, both with TLS. The test makes the Secret.
apiVersion: v1
kind: Pod
metadata: {name: servers, labels: {app: servers}}
spec:
  enableServiceLinks: false
  terminationGracePeriodSeconds: 1
  securityContext: {fsGroup: 999}
  containers:
    - name: kafka
      image: BROKER_IMAGE
      command:
        - sh
        - -ec
        - |
          cat /tls/tls.key /tls/ca.crt >keystore.pem
          cat >kafka.properties <<END
          process.roles=broker,controller
          node.id=1
          log.dirs=/tmp/log
          controller.quorum.voters=1@127.0.0.1:9095
          controller.listener.names=CONTROLLER
          inter.broker.listener.name=OWN
          listeners=CLIENTS://:9093,OWN://127.0.0.1:9094,CONTROLLER://127.0.0.1:9095
          advertised.listeners=CLIENTS://servers.outside:9093,OWN://127.0.0.1:9094
          listener.security.protocol.map=CLIENTS:SASL_SSL,OWN:PLAINTEXT,CONTROLLER:PLAINTEXT
          sasl.enabled.mechanisms=SCRAM-SHA-512
          listener.name.clients.scram-sha-512.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;
          ssl.keystore.type=PEM
          ssl.keystore.location=/tmp/keystore.pem
          END
          export CLASSPATH=/opt/quorate/quarkus-run.jar
          java kafka.tools.StorageTool format --config kafka.properties --cluster-id AAAAAAAAAAAAAAAAAAAAAg \
            --add-scram "SCRAM-SHA-512=[name=trainer,password=$(cat /tls/password)]"
          exec java -Xmx512m kafka.Kafka kafka.properties
      volumeMounts: [{name: tls, mountPath: /tls}]
    - name: postgresql
      image: localhost/postgres:15
      args: [--ssl=on, --ssl-cert-file=/tls/ca.crt, --ssl-key-file=/tls/tls.key]
      env:
        - {name: POSTGRES_USER, value: trainer}
        - {name: POSTGRES_PASSWORD, valueFrom: {secretKeyRef: {name: outside, key: password}}}
      volumeMounts: [{name: tls, mountPath: /tls}]
  volumes:
    - {name: tls, secret: {secretName: outside, defaultMode: 0440}}
---
apiVersion: v1
kind: Service
metadata: {name: servers}
spec:
  selector: {app: servers}
  ports: [{name: kafka, port: 9093}, {name: postgresql, port: 5432}]
