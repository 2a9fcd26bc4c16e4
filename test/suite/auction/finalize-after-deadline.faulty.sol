pragma solidity ^0.5.0;

contract BlockAuction {
    address payable public vendor;
    address payable public front;
    uint256 public frontBid;
    uint256 public lastBlock;
    bool public closed;

    constructor(uint32 blocks) public {
        vendor = msg.sender;
        lastBlock = block.number + blocks;
    }

    function bid() external payable {
        require(!closed && block.number <= lastBlock, "over");
        require(msg.sender != vendor && msg.value > frontBid, "refused");
        if (frontBid > 0) front.transfer(frontBid);
        front = msg.sender;
        frontBid = msg.value;
    }

    function close() external {
        require(msg.sender == vendor && !closed, "not allowed");
        closed = true;
        vendor.transfer(frontBid);
    }
}
