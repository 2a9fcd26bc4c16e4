pragma solidity >=0.7.0 <0.9.0;

contract PaintingAuction {
    address payable public seller;
    uint256 public endsAt;
    address public leader;
    uint256 public topBid;
    bool public settled;
    mapping(address => uint256) public refunds;

    constructor(uint256 duration) {
        seller = payable(msg.sender);
        endsAt = block.timestamp + duration;
    }

    function bid() external payable {
        require(block.timestamp < endsAt, "bidding is over");
        require(msg.sender != seller);
        require(msg.value > topBid, "bid too low");
        if (leader != address(0)) refunds[leader] += topBid;
        leader = msg.sender;
        topBid = msg.value;
    }

    function withdraw() external {
        uint256 amount = refunds[msg.sender];
        refunds[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }

    function settle() external {
        require(block.timestamp >= endsAt && !settled);
        settled = true;
        seller.transfer(topBid);
    }
}
