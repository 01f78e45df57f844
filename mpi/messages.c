#include "mpi/messages.h"

sunder_buffer sunder_message_begin(sunder_message_kind kind, uint64_t assignment)
{
    sunder_buffer bytes = {0};
    sunder_pack_word(&bytes, kind);
    sunder_pack_word(&bytes, assignment);
    return bytes;
}

bool sunder_message_receive(sunder_world *world, sunder_mailbox mailbox, sunder_message *message)
{
    if (!sunder_world_receive(world, mailbox, &message->sender, &message->payload))
        return false;
    message->kind = (sunder_message_kind)sunder_unpack_word(&message->payload);
    message->assignment = sunder_unpack_word(&message->payload);
    return true;
}
